// Package person reads the sender's details from JSON, from "label: value"
// lines or from a mail signature.
package person

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// MaxBytes bounds a person file.
const MaxBytes = 64 << 10

// Key names one detail.
type Key string

// The keys. Name and NameKana are set only while it is unknown where the family name ends.
const (
	FamilyName     Key = "family_name"
	GivenName      Key = "given_name"
	Name           Key = "name"
	FamilyNameKana Key = "family_name_kana"
	GivenNameKana  Key = "given_name_kana"
	NameKana       Key = "name_kana"
	Company        Key = "company"
	CompanyKana    Key = "company_kana"
	Department     Key = "department"
	Position       Key = "position"
	Email          Key = "email"
	Phone          Key = "phone"
	Mobile         Key = "mobile"
	Fax            Key = "fax"
	PostalCode     Key = "postal_code"
	Prefecture     Key = "prefecture"
	City           Key = "city"
	Address        Key = "address"
	Building       Key = "building"
	Country        Key = "country"
	URL            Key = "url"
	Subject        Key = "subject"
	Birthday       Key = "birthday"
)

// Keys lists them in the order in which they are reported.
var Keys = []Key{
	FamilyName, GivenName, Name, FamilyNameKana, GivenNameKana, NameKana, Company, CompanyKana, Department, Position,
	Email, Phone, Mobile, Fax, PostalCode, Prefecture, City, Address, Building, Country, URL, Subject, Birthday,
}

// Person holds the details that were given.
type Person map[Key]string

type reader struct {
	person Person
	notes  []string
}

// Parse reads a person file. The notes say how text was read, and what was left over.
func Parse(data []byte) (_ Person, notes []string, _ error) {
	r := &reader{person: Person{}}
	data, _ = form.Unfence(data)
	start := jsonStart.FindIndex(data)
	if start == nil {
		r.readText(noBreakSpaces.Replace(string(data)))
	} else {
		for title := range strings.Lines(string(data[:start[0]])) {
			r.leftOver(title)
		}
		// Blank lines in the title's place keep an error's line number true.
		blank := bytes.Repeat([]byte("\n"), bytes.Count(data[:start[0]], []byte("\n")))
		if err := r.readJSON(append(blank, data[start[0]:]...)); err != nil {
			return nil, nil, err
		}
	}
	if len(r.person) == 0 {
		return nil, nil, errors.New("it holds no name, e-mail address or other detail that could be read")
	}
	r.splitNames()
	r.splitEmployer()
	r.splitAddress()
	if start == nil {
		for _, key := range Keys {
			if value := r.person[key]; value != "" {
				notes = append(notes, fmt.Sprintf("read %s: %s", key, value))
			}
		}
	}
	return r.person, append(notes, r.notes...), nil
}

// noBreakSpaces come with text that was copied from a web page or a mail.
var noBreakSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")

var jsonStart = regexp.MustCompile(`(?m)^[ \t]*(\[\s*)?\{`)

func (r *reader) readJSON(data []byte) error {
	var whole jsontext.Value
	if err := jsonfile.Decode(data, "", &whole); err != nil {
		return err
	}
	var list []jsontext.Value
	if whole.Kind() == '[' && jsonfile.Decode(whole, "", &list) == nil {
		if len(list) != 1 {
			return fmt.Errorf("it lists %d people, and a plan is for one", len(list))
		}
		whole = list[0]
	}
	in := jsontext.NewDecoder(bytes.NewReader(whole))
	_, _ = in.ReadToken() // whole is valid, so the reads cannot fail
	for in.PeekKind() == '"' {
		token, _ := in.ReadToken()
		label := token.String()
		raw, _ := in.ReadValue()
		value := string(raw)
		key := keyOf(label)
		switch raw.Kind() {
		case 'n':
			continue
		case '"':
			_ = jsonfile.Decode(raw, "", &value)
		case '0':
			if key == Phone || key == Fax || key == Mobile || key == PostalCode && len(value) != 7 && len(value) != 5 {
				return fmt.Errorf("%s is a JSON number, which loses a leading zero; put it in quotes", label)
			}
		default:
			if key != "" {
				return fmt.Errorf("%s must be a string", label)
			}
		}
		if strings.TrimSpace(value) != "" && !r.set(key, value) {
			r.leftOver(label + ": " + value)
		}
	}
	return nil
}

func (r *reader) leftOver(text string) {
	if vocab.Bare(text) != "" {
		r.notes = append(r.notes, "left over: "+form.Shorten(text, 100))
	}
}

// set stores a detail in its plain spelling. It reports false if the key is
// taken, or the value is not of its kind.
func (r *reader) set(key Key, value string) bool {
	value = strings.Join(strings.FieldsFunc(value, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }), " ")
	switch narrow := plain(value); key {
	case Email:
		value = vocab.Pattern("email").FindString(narrow)
	case URL:
		if value = vocab.Pattern("url").FindString(narrow); value == "" && strings.Contains(narrow, ".") && !strings.Contains(narrow, " ") {
			value = narrow
		}
	case Phone, Mobile, Fax:
		value = strings.TrimRight(vocab.Pattern("dialled").FindString(narrow), " (-.")
	case PostalCode:
		if value = strings.Trim(narrow, "〒: "); len(vocab.Digits(value)) == 7 && len(value) <= 8 {
			value = vocab.Digits(value)[:3] + "-" + vocab.Digits(value)[3:]
		} else if vocab.Japanese(value) {
			return r.set(Address, value)
		}
	case Company:
		if name, aside := cutAside(value); strings.ContainsAny(value, "(（") && vocab.Only(aside, unicode.Hiragana, unicode.Katakana) && r.set(CompanyKana, aside) {
			value = name
		}
	case Name, FamilyName, GivenName:
		value = r.takeReading(value, readings[key])
	case Address, Building:
		value = hyphens(value)
	}
	if key == "" || value == "" || r.person[key] != "" {
		return value != "" && r.person[key] == value
	}
	r.person[key] = value
	return true
}

// plain makes text half-width, with real hyphens.
func plain(text string) string { return vocab.Narrow(hyphens(text)) }

// hyphens mends the dashes that an input method puts between digits.
func hyphens(text string) string {
	for range 2 { // neighbouring matches share a digit
		text = vocab.Pattern("dash").ReplaceAllString(text, "$1-$2")
	}
	return text
}
