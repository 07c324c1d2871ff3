package trace

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// followInterval is how long a follower waits before it looks for more lines.
const followInterval = 100 * time.Millisecond

// Read calls each for every event in the trace at path. A last line that was cut short is left out.
// With follow it waits for more, until the End event or until ctx is done.
func Read(ctx context.Context, path string, follow bool, each func(Event) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read the trace: %w", err)
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for number := 1; ; number++ {
		line, err := nextLine(ctx, lines, follow)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		e, err := decode(line)
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		if err := each(e); err != nil || e.Kind == End {
			return err
		}
	}
}

func nextLine(ctx context.Context, lines *bufio.Reader, follow bool) ([]byte, error) {
	var line []byte
	for {
		part, err := lines.ReadBytes('\n')
		line = append(line, part...)
		if !follow || !errors.Is(err, io.EOF) {
			return line, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(followInterval):
		}
	}
}

func decode(line []byte) (Event, error) {
	var e Event
	if err := json.Unmarshal(line, &e); err != nil {
		return e, errors.New("not a trace event; the file is damaged from here on")
	}
	if e.Format > format {
		return e, fmt.Errorf("the trace has format %d; a newer neaten can read it", e.Format)
	}
	return e, nil
}
