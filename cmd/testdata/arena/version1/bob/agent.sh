read kind; [ $kind = tagline ] && echo first free && exit
. ./move.sh
