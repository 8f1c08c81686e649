package observe

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The methods here are simple enough for an agent to apply by reading a snapshot.

const (
	verbatim = "verbatim"
	allText  = 64 << 20
)

var (
	_ = define("header", "", func(s *Source, name string) (string, error) {
		if s.response == nil || s.response.Header.Values(name) == nil {
			return "", errNothing
		}
		return blueprint.Mask(strings.Join(s.response.Header.Values(name), ", ")), nil
	})
	_ = define("css-text", "", cssText)
	_ = define("css-attribute", "", cssAttribute)
	_ = define("json-pointer", "", jsonPointer)
)

func (s *Source) first(selector string) (*html.Node, error) {
	matcher, err := cascadia.ParseGroup(selector)
	if err != nil {
		return nil, fmt.Errorf("not a CSS selector: %w", err)
	}
	root, err := s.dom()
	if err != nil {
		return nil, err
	}
	if n := cascadia.Query(root, matcher); n != nil {
		return n, nil
	}
	return nil, errNothing
}

func cssText(s *Source, selector string) (string, error) {
	n, err := s.first(selector)
	if err != nil {
		return "", err
	}
	return blueprint.Mask(htmltree.Text(n, allText)), nil
}

var attributeLocator = regexp.MustCompile(`^(.+?)\s*@([\w:.-]+)$`)

func cssAttribute(s *Source, locator string) (string, error) {
	parts := attributeLocator.FindStringSubmatch(locator)
	if parts == nil {
		return "", errors.New(`the locator must be "SELECTOR @attribute"`)
	}
	n, err := s.first(parts[1])
	if err != nil {
		return "", err
	}
	if value, ok := htmltree.Lookup(n, strings.ToLower(parts[2])); ok {
		return blueprint.Mask(value), nil
	}
	return "", errNothing
}

// jsonPointer reads a response's body, or a render's own record.
func jsonPointer(s *Source, pointer string) (jsonfile.Raw, error) {
	if !jsontext.Pointer(pointer).IsValid() {
		return nil, errors.New("not a JSON pointer such as /items/0/name")
	}
	body, err := s.body()
	if s.render != nil {
		body, err = s.store.Body(s.id)
	}
	if err != nil {
		return nil, err
	}
	value := jsonfile.Raw(textfile.Decode(body))
	for token := range jsontext.Pointer(pointer).Tokens() {
		var object map[string]jsonfile.Raw
		var array []jsonfile.Raw
		i, notIndex := strconv.Atoi(token)
		switch {
		case jsonfile.Decode(value, "", &object) == nil && object[token] != nil:
			value = object[token]
		case notIndex == nil && jsonfile.Decode(value, "", &array) == nil && i >= 0 && i < len(array):
			value = array[i]
		default:
			return nil, errNothing
		}
	}
	return MaskValue(value), nil
}

// checkVerbatim looks for a quotation. Unlike the other methods it needs the value.
func (s *Source) checkVerbatim(fact *blueprint.Record) error {
	var quote, text string
	if jsonfile.Decode(fact.Value, "", &quote) != nil || strings.TrimSpace(quote) == "" {
		return errors.New("the value of a verbatim fact must be the quoted text")
	}
	switch fact.Locator {
	case "text":
		root, err := s.dom()
		if err != nil {
			return fmt.Errorf("%s is no page: %w", s.id, err)
		}
		text, quote = htmltree.Text(root, allText), strings.Join(strings.Fields(quote), " ")
	case "body":
		body, err := s.body()
		if err != nil {
			return err
		}
		text = string(body)
	default:
		return errors.New(`the locator of a verbatim fact must be "text" or "body"`)
	}
	if !strings.Contains(text, quote) && !strings.Contains(blueprint.Mask(text), quote) {
		return fmt.Errorf("the %s of %s does not hold %s", fact.Locator, s.id, excerpt(fact.Value, 0))
	}
	return nil
}
