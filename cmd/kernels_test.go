package cmd

import (
	"regexp"
	"testing"
)

func withKernel(p *process, name string) *process {
	p.Env = append(p.Env, "BITPLY_KERNEL="+name)
	return p
}

func TestEveryListedKernelCanBeForcedAndSearchesAlike(t *testing.T) {
	listed := run(t, "", "hex bench -kernels").ends(0, `^([a-z0-9-]+ +\d+\n)*plain +\d+\n$`, "^$")
	var want string
	for i, name := range regexp.MustCompile(`(?m)^\S+`).FindAllString(listed.stdout.String(), -1) {
		if i == 0 {
			withKernel(run(t, "", "hex -version"), "").ends(0, "\nKernel: "+name+"\n", "^$")
		}
		withKernel(run(t, "", "hex -version"), name).ends(0, "\nKernel: "+name+"\n", "^$")
		search := withKernel(run(t, "", "hex analyze -json -threads 1 -time 2m -playouts 20 #9,c2f6d7e7"), name).ends(0, `"nodes"`, "^$")
		got := regexp.MustCompile(`"(seconds|elapsed)[^,]*`).ReplaceAllString(search.stdout.String(), "")
		if i == 0 {
			want = got
		} else if got != want {
			t.Errorf("%s gave\n%s\nand not\n%s", name, got, want)
		}
	}
}
