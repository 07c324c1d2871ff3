package schema

import (
	"reflect"
	"strings"
	"testing"
)

type inner struct {
	Match []string `json:"match,omitempty"`
	Kind  string   `json:"kind,omitempty"`
}

type sample struct {
	Reason string `json:"reason"`
	Colour string `json:"colour,omitempty" enum:"red,blue"`
	inner
	Days int  `json:"days,omitempty"`
	All  bool `json:"all,omitempty"`
}

func TestTheSchemaIsFlat(t *testing.T) {
	want := `{"type":"object","properties":{"reason":{"type":"string"},"colour":{"type":"string","enum":["red","blue"]},` +
		`"match":{"type":"array","items":{"type":"string"}},"kind":{"type":"string"},"days":{"type":"integer"},"all":{"type":"boolean"}},` +
		`"required":["reason"]}`
	if got := string(For[sample]().JSON()); got != want {
		t.Errorf("got %s", got)
	}
	if got := string(For[struct{}]().JSON()); got != `{"type":"object","properties":{}}` {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsClearIsMended(t *testing.T) {
	for arguments, want := range map[string]sample{
		`{"reason":"r","days":"90","all":"true","colour":"RED"}`: {Reason: "r", Days: 90, All: true, Colour: "red"},
		`{"reason":"r","match":"*.{a,b}","days":1e2}`:            {Reason: "r", Days: 100, inner: inner{Match: []string{"*.{a,b}"}}},
		`{"reason":"r","match":"[\"*.a\",\"*.b\"]"}`:             {Reason: "r", inner: inner{Match: []string{"*.a", "*.b"}}},
		`{"reason":"r","match":"[2024]","kind":["a","b"]}`:       {Reason: "r", inner: inner{Match: []string{"[2024]"}, Kind: "a,b"}},
		`{"reason":7,"match":[""],"kind":null,"days":""}`:        {Reason: "7"},
		`"{\"reason\":\"r\"}"`:                                   {Reason: "r"},
	} {
		if got, err := For[sample]().Decode(arguments); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", arguments, got, err)
		}
	}
}

func TestWhatIsNotIsRefused(t *testing.T) {
	for arguments, want := range map[string]string{
		``: "reason is required", `[1]`: "not a JSON object", `{"reason":"r`: "not a JSON object",
		`{"reason":"r","exclude":"*.iso"}`: `no argument "exclude"`, `{"reason":"r","days":-1}`: "whole number",
		`{"reason":"r","days":1.5}`: "whole number", `{"reason":"r","days":"NaN"}`: "whole number", `{"reason":"r","all":"maybe"}`: "true or false",
		`{"reason":"r","colour":"green"}`: "one of red, blue", `{"reason":["a","b"]}`: "a string", `{"reason":"r","match":[{}]}`: "list of strings",
		`{"reason":"` + strings.Repeat("x", maxBytes) + `"}`: "over 256 KB",
	} {
		if _, err := For[sample]().Decode(arguments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v, want %q", arguments, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"reason":"r","match":"[\"a\"]","days":"3","colour":["red"]}`)
	f.Add(`"{}"`)
	f.Fuzz(func(t *testing.T, arguments string) {
		got, err := For[sample]().Decode(arguments)
		if err == nil && (got.Reason == "" || got.Days < 0 || got.Colour != "" && got.Colour != "red" && got.Colour != "blue") {
			t.Errorf("accepted %+v", got)
		}
	})
}

func TestAnArgumentCanBePutLast(t *testing.T) {
	type arguments struct {
		Except string `json:"except,omitempty" order:"last"`
		Days   int    `json:"days,omitempty"`
	}
	if got := string(For[arguments]().JSON()); got != `{"type":"object","properties":{"days":{"type":"integer"},"except":{"type":"string"}}}` {
		t.Errorf("got %s", got)
	}
}
