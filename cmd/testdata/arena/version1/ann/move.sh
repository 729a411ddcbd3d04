read state; read turn; read size; y=0
while read row; do
	y=$((y + 1)) x=0
	for cell in $row; do x=$((x + 1)); [ $cell = - ] && echo $x $y && exit; done
done
