package console

import (
	"strings"
	"testing"
)

func TestAnswerIsTakenOutOfTheKeys(t *testing.T) {
	for _, c := range []struct{ keys, left, background string }{
		{`j alt+] 11;rgb:ffff/ffff/ffff alt+\ k`, "j k", "light"},
		{"alt+] 1 1;rgb:1e/ 1e/2e ctrl+g a", "a", "dark"},
		{"alt+] 11;rgba:fdfd/f6f6/e3e3/ffff ctrl+g", "", "light"},
		{"alt+] 11;rgb:ff ctrl+g y", "y", ""},
		{"alt+] y a", "y a", ""},
	} {
		var answer Answer
		var left []string
		found := ""
		for key := range strings.FieldsSeq(c.keys) {
			taken, background := answer.Take(key)
			if found += background; !taken {
				left = append(left, key)
			}
		}
		if strings.Join(left, " ") != c.left || found != c.background {
			t.Errorf("%s leaves %q and finds %q", c.keys, left, found)
		}
	}
}
