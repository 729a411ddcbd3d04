package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"bitply/bench/arena"
)

func parse(text, folder string) (players []arena.Player, remarks []string, err error) {
	defaults := arena.Defaults{Time: 3 * time.Second, Folder: folder, Words: []string{"proto=tournament"}}
	players, err = Parse(text, defaults, func(remark string) { remarks = append(remarks, remark) })
	return players, remarks, err
}

const clean = "name,cmd,st,threads\nJosé Müller,python3 agent.py,0.5,1\n\"Tan, Wei\",./hex,,2\n"

func TestRostersAsSpreadsheetsSaveThem(t *testing.T) {
	want, _, err := parse(clean, ".")
	if err != nil {
		t.Fatal(err)
	}
	if e := want; len(e) != 2 || fmt.Sprintf("%s %q %v %s %v %d", e[0].Name, e[0].Command, e[0].Time, e[1].Name, e[1].Time, e[1].Threads) != `José Müller ["python3" "agent.py"] 500ms Tan, Wei 3s 2` {
		t.Fatalf("%+v", e)
	}
	for _, text := range []string{
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", ",\r\n,,,\r\n"),
		"sep=;\nName ;CMD;st;threads\nJosé Müller;python3 agent.py;0,5;1,0\nTan, Wei;./hex;;2",
		"name\tcmd\tst\tthreads\nJose\u0301\u00a0Müller\tpython3\u00a0agent.py\t5E-01\t1\nTan, Wei\t./hex\t\t２\n",
		"\"Class\" of 2026\n\n" + clean + "Total,,0.5,3\nname,cmd,st,threads\n",
		"\"Team\nnotes\",name,\"more\r\nnotes\",cmd,st,threads\n,José Müller,,python3 agent.py,0.500,1\n,\"Tan, Wei\",,./hex,3.000,2\n",
		"threads, mail, cmd, name, st\n1, J\xe9, python3 agent.py, José Müller, 500 ms\n2, a \"b\", ./hex, \"Tan, Wei\"\n",
	} {
		if got, _, err := parse(text, "."); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v and %+v", text, err, got)
		}
	}
}

func TestWhatIsNotUsedIsNamed(t *testing.T) {
	r, remarks, err := parse("name,cmd,protocol\nann,./a,htp\nbob,,\n", ".")
	if err != nil || len(r) != 1 || fmt.Sprint(remarks) != `[These columns are not settings, and are ignored: protocol. Line 3, "bob", has no cmd, and is left out.]` {
		t.Errorf("%+v, %q, %v", r, remarks, err)
	}
}

func TestCommandsAndLists(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "my agent"), nil, 0o755); err != nil {
		t.Fatal(err)
	}
	r, _, err := parse("name,cmd,arg,arg,proto,init\na,./my agent,-x,y z\nb,python3 \"it's mine.py\" '' $HOME,,,HTP,\"one 1\ntwo 2\"\n", folder)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%q %q %q", r[0].Command, r[1].Command, r[1].Init); got != `["./my agent" "-x" "y z"] ["python3" "it's mine.py" "" "$HOME"] ["one 1" "two 2"]` {
		t.Error(got)
	}
}

func TestQuotesMayStartAfterAnEqualsSign(t *testing.T) {
	r, _, err := parse("name,cmd\na,env TITLE=\"a b\" ./o'neil --book='my book.txt' --by=o'neil\n", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%q", r[0].Command); got != `["env" "TITLE=a b" "./o'neil" "--book=my book.txt" "--by=o'neil"]` {
		t.Error(got)
	}
}

func TestBadRostersNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no row has the column names",
		"PK\x03\x04":                 "save it as CSV",
		"name,cmd,cmd\n":             "line 1: two columns are named cmd",
		"name,cmd\na,x\n\nb,y\na ,z": `line 5: the name "a" is on line 2 too`,
		"name,cmd\nTan, Wei,./hex":   "line 2: it has more cells",
		"name,cmd\n,./hex":           "line 2: it has a cmd, but no name",
		"name;cmd;st\na;x;1.500":     "line 2: st: the point in 1.500",
		"name,cmd,proto,nodes\na,,builtin,10.000": "line 2: nodes: the point in 10.000",
		"name,cmd,note\na,x,\"open\nb,y,\n":       "line 2",
		"name,cmd,note\na,x\"y,\"open\nb,y,\n":    "line 2",
		"name,cmd,st\na,x,NaN":                    "line 2: st=NaN",
		"name;cmd;timemargin\na;x;1,500":          "line 2: timemargin: the comma in 1,500",
		"name,cmd,proto\na,x,tournament\nb,,no":   "line 3: proto=no",
	} {
		if _, _, err := parse(text, "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Fuzz(func(t *testing.T, text string) {
		r, _, _ := parse(text, "")
		for _, e := range r {
			if e.Name == "" || e.Name != Name(e.Name) || e.Time <= 0 {
				t.Errorf("%+v", e)
			}
		}
	})
}
