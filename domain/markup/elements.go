package markup

import "strings"

// element says what a tag does to the text.
type element uint8

const (
	unknown element = iota
	inline
	block
	lineBreak
	// hidden elements show none of their content.
	hidden
)

var elements = func() map[string]element {
	byName := map[string]element{}
	for kind, tags := range map[element]string{
		inline: `a abbr acronym area audio b base bdi bdo big canvas cite code col colgroup data del dfn em embed font i img input ins kbd
			label link map mark meta nobr object param picture q ruby s samp small source span strike strong sub sup time track tt u var video wbr`,
		block: `address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption figure footer form
			h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu nav ol option p pre section select summary table tbody td textarea
			tfoot th thead tr ul`,
		lineBreak: `br`,
		hidden:    `iframe noscript rp rt script style svg template title`,
	} {
		for tag := range strings.FieldsSeq(tags) {
			byName[tag] = kind
		}
	}
	return byName
}()

// flags are the attributes that commonly have no value.
var flags = strings.Fields("allowfullscreen async autoplay checked compact controls defer disabled hidden itemscope loop muted noshade nowrap open reversed selected")
