// Package schema derives a flat JSON Schema from a tool's argument type, and reads arguments against it.
// The usual generators emit $ref, $schema or union types, each of which some provider refuses.
package schema

import (
	"encoding/json"
	"reflect"
	"strings"
)

// The JSON types that an argument can have.
const (
	text    = "string"
	integer = "integer"
	boolean = "boolean"
	list    = "array"
)

// Schema describes the arguments held by a struct of type T. Its fields, and those of embedded structs, may be
// strings, ints, bools and lists of strings. One without omitempty is required. An `enum` tag lists allowed values.
//
// A server that decodes by grammar lets a model write arguments in the schema's order only, so one that comes to the
// model's mind too late is lost. The tag `order:"last"` is for an argument that people say last, such as an exception.
type Schema[T any] struct {
	fields []field
}

type field struct {
	name     string
	index    []int
	required bool
	property
}

type property struct {
	Type  string    `json:"type"`
	Items *property `json:"items,omitempty"`
	Enum  []string  `json:"enum,omitempty"`
}

// For derives T's schema. It panics on a field of another type, which is a mistake in the program.
func For[T any]() Schema[T] {
	var fields, last []field
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if f.Anonymous {
			continue
		}
		name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		next := field{name: name, index: f.Index, required: option != "omitempty", property: propertyOf(f.Type)}
		if values := f.Tag.Get("enum"); values != "" {
			next.Enum = strings.Split(values, ",")
		}
		if f.Tag.Get("order") == "last" {
			last = append(last, next)
		} else {
			fields = append(fields, next)
		}
	}
	return Schema[T]{fields: append(fields, last...)}
}

func propertyOf(t reflect.Type) property {
	switch t {
	case reflect.TypeFor[string]():
		return property{Type: text}
	case reflect.TypeFor[int]():
		return property{Type: integer}
	case reflect.TypeFor[bool]():
		return property{Type: boolean}
	case reflect.TypeFor[[]string]():
		return property{Type: list, Items: &property{Type: text}}
	}
	panic("schema: no JSON type for " + t.String())
}

// JSON writes the schema with its properties in order.
func (s Schema[T]) JSON() json.RawMessage {
	var properties, required []string
	for _, f := range s.fields {
		described, _ := json.Marshal(f.property) // strings always marshal
		properties = append(properties, `"`+f.name+`":`+string(described))
		if f.required {
			required = append(required, `"`+f.name+`"`)
		}
	}
	schema := `{"type":"object","properties":{` + strings.Join(properties, ",") + `}`
	if required != nil {
		schema += `,"required":[` + strings.Join(required, ",") + `]`
	}
	return json.RawMessage(schema + "}")
}
