package planpane

import (
	"testing"

	"neaten/trace"
	"neaten/ui/internal/core/session"
	st "neaten/ui/internal/dev/screentest"
)

func TestATurnsRowsAreBroughtIntoView(t *testing.T) {
	began, ended := session.Traced{Event: trace.Event{Kind: trace.Turn}}, session.TurnEnded{Request: "move the map"}
	for name, c := range map[string]struct {
		before, during []string
		want           string
	}{
		"below an open group":    {before: []string{"l", "j"}, want: "map.pdf"},
		"hidden by the filter":   {before: []string{"/", "photo", "enter"}, want: "map.pdf"},
		"while the person works": {before: []string{"l"}, during: []string{"j"}, want: "not map.pdf"},
	} {
		t.Run(name, func(t *testing.T) {
			d := showing(t, photos(100)...)
			d.Press(c.before...)
			d.Send(began, changed(st.Move(101, "map.pdf", "Travel", 1)))
			d.Shows("not map.pdf")
			d.Press(c.during...)
			d.Send(ended)
			d.Shows(c.want)
		})
	}
}

func TestANewRowIsFoundAmongOldOnes(t *testing.T) {
	d := showing(t, photos(100)...)
	d.Send(session.Traced{Event: trace.Event{Kind: trace.Turn}}, changed(st.Move(101, "zebra.jpg", "Images", 0)), session.TurnEnded{})
	d.Shows("zebra.jpg", "not photo 00000.jpg")
}
