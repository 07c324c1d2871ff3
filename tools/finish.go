package tools

// longestNotes bounds what one reply can put in the chat.
const longestNotes = 16 << 10

type finishArguments struct {
	Notes string `json:"notes"`
}

func finish() tool {
	return define("finish",
		"Ends your turn. notes is your explanation for the person, in markdown. Call it last. Never applies anything.",
		func(_ request, args finishArguments) (Result, error) {
			return Result{Text: "the turn is over; the rows wait for the person", Finished: true, Notes: clip(args.Notes, longestNotes)}, nil
		})
}
