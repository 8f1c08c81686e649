package plan

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// The weight of each kind of evidence. What a visitor reads outweighs the
// markup, which is often copied from another row.
const (
	byCleanLabel       = 20
	byCleanPlaceholder = 12
	byLabel            = 11
	byCleanHeading     = 10
	byType             = 9
	byAutocomplete     = 8
	byCleanName        = 7
	byHeading          = 6
	bySample           = 6
	byOrder            = 5
	byUnknownLabel     = 5
	byName             = 4
	byCleanID          = 4
	byID               = 3
	byNeighbour        = 3
	byHint             = 2
	enough             = 3
)

// ballot holds the votes on what one field asks for.
type ballot struct {
	*field
	votes map[kind]int
}

// rule changes the votes on the fields to which it applies.
type rule struct {
	name    string
	applies func(ballot) bool
	cast    func(ballot)
}

// stages are gone through in order. Of each, only the first rule that applies is cast.
var stages = [][]rule{
	{
		{"a heading speaks for a box without a label", ballot.lacksLabel, ballot.voteByHeading},
		{"an unknown label asks for something else", ballot.hasUnknownLabel, add(kindOther, byUnknownLabel)},
	},
	{{"the form's title labels no box", ballot.standsUnderTitle, ballot.capMessage}},
	{
		{"a textarea takes the message", ballot.isTextarea, ballot.favourMessage},
		{"a list of countries asks where the sender is", ballot.offersOwnCountry, ballot.favourCountry},
		{"a list of regions is part of an address", ballot.offersOwnRegion, add(kindAddress, byCleanLabel)},
		{"type=email", hasType("email"), add(kindEmail, byType)},
		{"type=url", hasType("url"), add(kindURL, byType)},
		{"type=tel", hasType("tel"), add(kindPhone, byID)},
		{"a date, a file or a CAPTCHA is no detail", ballot.takesNoDetail, ballot.settleAsOther},
	},
	{{"a postal code is part of an address", ballot.isPostalPartOfAddress, ballot.favourPostal}},
	{{"a way to reach someone need not be a phone", ballot.asksForAnyContact, ballot.weakenPhone}},
	{{"type=number takes only digits", hasType("number"), ballot.keepNumbers}},
	{{"a reading is of the name", ballot.readsName, add(kindName, byLabel)}},
	{
		{"an e-mail address is repeated or halved", ballot.continuesEmail, add(kindEmail, byCleanLabel)},
		{"the address follows both halves of a postal code", ballot.followsBothPostalHalves, ballot.settleAsAddress},
		{"a likely address follows its postal code", ballot.isAddressAfterPostal, add(kindAddress, byLabel)},
		{"an address's heading covers the box after its postal code", ballot.sharesAddressHeading, add(kindAddress, byOrder)},
		{"a number goes on in a short box", ballot.continuesNumber, addPrevious(byCleanLabel)},
		{"a sample tells a company's later boxes apart", ballot.showsPartOfEmployer, ballot.voteBySample},
		{"a bare box goes on from the one before", ballot.continuesAnything, addPrevious(byNeighbour)},
	},
}

// weigh gives the field the kind with the most evidence.
func (f *field) weigh() {
	f.clean = f.own.clean || f.placeholder.clean
	b := ballot{f, map[kind]int{}}
	b.voteByTexts()
	for _, rules := range stages {
		if at := slices.IndexFunc(rules, func(r rule) bool { return r.applies(b) }); at >= 0 {
			rules[at].cast(b)
		}
	}
	delete(b.votes, kindNone)
	for _, k := range slices.Sorted(maps.Keys(b.votes)) {
		if weight := b.votes[k]; weight >= enough && weight > f.weight {
			f.kind, f.weight = k, weight
		}
	}
	if f.kind != kindMessage && f.isAboutSomeoneElse() {
		f.kind = kindOther
	}
}

func add(k kind, weight int) func(ballot) { return func(b ballot) { b.votes[k] += weight } }

func addPrevious(weight int) func(ballot) {
	return func(b ballot) { b.votes[b.previous.kind] += weight }
}

func hasType(name string) func(ballot) bool { return func(b ballot) bool { return b.e.Type == name } }

func (b ballot) vote(s sense, clean, loose int) {
	if s.clean {
		loose = clean
	}
	b.votes[s.kind] += loose
}

func (b ballot) voteByTexts() {
	b.vote(b.own, byCleanLabel, byLabel)
	b.vote(b.placeholder, byCleanPlaceholder, byName)
	b.vote(b.auto, byAutocomplete, 0)
	b.vote(readCode(b.e.Name()), byCleanName, byName)
	b.vote(readCode(b.e.Attr("id")), byCleanID, byID)
	if class := readCode(b.e.Attr("class")); class.kind != kindOther && class.kind != kindType {
		b.vote(class, byHint, byHint)
	}
	b.votes[sampleKind(b.sample)] += bySample
}

// isAboutSomeoneElse reports whether a short heading, such as ご紹介者, stands over the field.
func (f *field) isAboutSomeoneElse() bool {
	const longestTitle = 20
	over := f.over
	return over.kind == kindOther && over.hits.Has("theirs") && !over.hits.Has("inquiry") &&
		utf8.RuneCountInString(over.text) < longestTitle
}

func (b ballot) lacksLabel() bool { return b.own.kind == kindNone && (!b.own.words || b.own.clean) }

func (b ballot) voteByHeading() {
	b.vote(b.over, byCleanHeading, byHeading)
	b.vote(b.after, byID, 0)
}

func (b ballot) hasUnknownLabel() bool {
	return b.own.kind == kindNone && b.placeholder.kind == kindNone
}

func (b ballot) standsUnderTitle() bool {
	firstLine := b.previous == nil && b.e.Tag == "input" && b.e.IsBox()
	return firstLine && b.e.Around().Label == "" && !b.own.hits.Has("message")
}

func (b ballot) capMessage() { b.votes[kindMessage] = min(b.votes[kindMessage], enough) }

func (b ballot) isTextarea() bool { return b.e.Tag == "textarea" }

// favourMessage lets only a plain label or name overrule it: prose about a message mentions anything.
func (b ballot) favourMessage() {
	named := readCode(b.e.Name()).kind
	maps.DeleteFunc(b.votes, func(k kind, _ int) bool {
		plain := b.clean && (b.own.kind == k || b.placeholder.kind == k)
		return k != kindMessage && k != named && !plain
	})
	b.votes[kindMessage] += byType + b.votes[kindType] + b.votes[kindSubject]
	delete(b.votes, kindType)
	delete(b.votes, kindSubject)
}

// offersOwnRegion is false for a list of prefectures that asks about a shop.
func (b ballot) offersOwnRegion() bool {
	return listsRegions(b.e) && b.own.kind != kindOther && b.asksWhereSenderIs()
}

func (b ballot) offersOwnCountry() bool {
	return listsCountries(b.e) && b.own.kind != kindOther && b.asksWhereSenderIs()
}

func (b ballot) asksWhereSenderIs() bool {
	return b.votes[kindAddress] > 0 || !b.own.words || vocab.Match("whereabouts", b.own.text)
}

func (b ballot) favourCountry() { b.votes[kindCountry] += b.votes[kindAddress] + byCleanLabel }

func (b ballot) takesNoDetail() bool {
	special := b.e.IsBox() && !slices.Contains([]string{"", "text", "number"}, b.e.Type)
	return special || b.e.Type == "file" || b.e.IsCaptcha()
}

func (b ballot) settleAsOther() {
	clear(b.votes)
	b.votes[kindOther] = byCleanLabel
}

func (b ballot) isPostalPartOfAddress() bool {
	const longestCode = 8
	inAddress := b.e.IsBox() && b.votes[kindAddress] > 0 && !b.says(partConcepts[:]...)
	short := b.e.MaxLength() > 0 && b.e.MaxLength() <= longestCode && !b.coded.Has("prefecture")
	dialled := b.says("postal") && b.e.Type == "tel"
	takesBoth := b.own.hits.Has("postal") && b.coded.Has("address")
	return inAddress && !takesBoth && (b.votes[kindPostal] >= byID || short || dialled)
}

func (b ballot) favourPostal() { b.votes[kindPostal] += b.votes[kindAddress] + 1 }

func (b ballot) asksForAnyContact() bool {
	return b.own.kind == kindPhone && b.own.hits.Has("reach") && !b.own.hits.Has("phone", "mobile")
}

// weakenPhone leaves the label a little less weight than a sample has.
func (b ballot) weakenPhone() {
	b.vote(b.own, -byCleanLabel, -byLabel)
	b.votes[kindPhone] += bySample - 1
}

func (k kind) isNumber() bool { return k == kindPhone || k == kindFax || k == kindPostal }

func (b ballot) keepNumbers() {
	maps.DeleteFunc(b.votes, func(k kind, _ int) bool { return !k.isNumber() })
}

func (b ballot) readsName() bool {
	reading := b.says("kana") || b.coded.Has("kana") || (!b.own.words && b.over.hits.Has("kana"))
	ofSomethingElse := b.own.kind == kindOther || b.votes[kindCompany]+b.votes[kindAddress]+b.votes[kindDepartment] != 0
	return reading && b.e.Tag == "input" && !ofSomethingElse
}

// follows reports whether this is a one-line box with a field before it.
func (b ballot) follows() bool { return b.previous != nil && b.e.Tag == "input" && !b.e.IsChoice() }

// continues reports whether, moreover, no label of its own parts the two.
func (b ballot) continues() bool {
	return b.follows() && b.bare() && (b.previous.e.IsBox() || b.previous.kind == kindAddress)
}

func (b ballot) continuesEmail() bool {
	hinted := !b.own.words && (b.after.hits.Has("again") || b.coded.Has("again"))
	repeats := (b.says("again") || hinted) && (b.own.kind == kindNone || b.own.kind == kindMessage)
	return b.follows() && b.previous.kind == kindEmail && (repeats || b.followsAt())
}

func (b ballot) followsWholePostal() bool {
	return b.continues() && b.previous.kind == kindPostal && !b.numberPart()
}

func (b ballot) followsBothPostalHalves() bool {
	if !b.followsWholePostal() || b.e.Type == "number" || b.after.hits.Has("again") {
		return false
	}
	second := b.previous
	return second.bare() && second.numberPart() && second.previous.kind == kindPostal
}

// settleAsAddress takes away the votes of a label or a name that the box shares with the postal code.
func (b ballot) settleAsAddress() {
	delete(b.votes, kindPostal)
	b.votes[kindAddress] += byLabel
}

func (b ballot) isAddressAfterPostal() bool {
	return b.followsWholePostal() && b.votes[kindAddress] > 0 && !b.coded.Has("postal")
}

func (b ballot) sharesAddressHeading() bool {
	return b.followsWholePostal() &&
		slices.Contains([]kind{b.over.kind, b.previous.over.kind, b.previous.own.kind}, kindAddress)
}

func (b ballot) continuesNumber() bool {
	return b.continues() && b.previous.kind.isNumber() && b.numberPart()
}

// employerPart is what the box's sample is of, if that is a department or a position.
func (b ballot) employerPart() kind {
	sample := b.sample
	// In a row of boxes, a sample that stands before one belongs to the box before.
	if _, after := cutExample(vocab.Fold(b.e.Around().After)); after != "" && b.e.Attr("placeholder") == "" {
		sample = after
	}
	if k := sampleKind(vocab.Fold(sample)); k == kindDepartment || k == kindPosition {
		return k
	}
	return kindNone
}

func (b ballot) showsPartOfEmployer() bool {
	return b.continues() && (b.previous.kind == kindCompany || b.previous.kind == kindDepartment) && b.employerPart() != kindNone
}

// voteBySample outweighs the heading and the name that the box shares with the company's.
func (b ballot) voteBySample() { b.votes[b.employerPart()] += b.votes[kindCompany] + bySample }

func (b ballot) continuesAnything() bool {
	return b.continues() && b.previous.kind != kindMessage && b.placeholder.kind == kindNone
}
