package tools

import "neaten/sandbox"

// maxNotes bounds what one reply can put in the chat.
const maxNotes = 16 << 10

type finishArguments struct {
	Notes string `json:"notes"`
}

func finish() tool {
	return define("finish",
		"Ends your turn. notes: markdown for the person. Call it last. Never applies anything.",
		func(_ request, args finishArguments) (Result, error) {
			return Result{Text: "the turn is over; the rows wait for the person", Finished: true, Notes: sandbox.Shorten(args.Notes, maxNotes)}, nil
		})
}
