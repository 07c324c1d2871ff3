package model

import "neaten/tools"

// framing is the allowance for what a chat template puts around a message, a call or a tool.
const framing = 8

// Tokens estimates the length of text without a tokenizer, erring high. It weighs characters by class because
// listings are mostly digits and punctuation, which take two to four times the tokens of prose.
func Tokens(text string) int {
	quarters := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == ' ', 'a' <= c && c <= 'z':
			quarters++
		case '0' <= c && c <= '9', c == '\n':
			quarters += 4
		default:
			quarters += 2
		}
	}
	return (quarters + 3) / 4
}

// Tokens estimates the message's share of a request.
func (m Message) Tokens() int {
	n := framing + Tokens(m.Text) + Tokens(m.Note) + len(m.Reasoning.Details)/4
	if m.Reasoning.Text != nil {
		n += Tokens(*m.Reasoning.Text)
	}
	for _, call := range m.Calls {
		n += framing + Tokens(call.Name) + Tokens(call.Args)
	}
	return n
}

// FixedTokens estimates the part that every request repeats.
func FixedTokens(system string, specs []tools.Spec) int {
	n := framing + Tokens(system)
	for _, spec := range specs {
		n += 2*framing + Tokens(spec.Name) + Tokens(spec.Description) + Tokens(string(spec.Schema))
	}
	return n
}
