package document

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	// lexeme is text in quotes, a comment, or whatever stands between two marks of punctuation.
	lexeme       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|'[^']*'?|#.*|[^\s=,\[\]{}#][^=,\[\]{}#]*`)
	noValue      = regexp.MustCompile(`^[^=#]+=\s*(#.*)?$`)
	decimalComma = regexp.MustCompile(`^[^=#]+=\s*(-?\d+),(\d+)\s*(#.*)?$`)
	barePoint    = regexp.MustCompile(`^(-?)(\d*)\.(\d*)$`)
	badEscape    = regexp.MustCompile(`^"(?:[^\\]|\\[btnfre"\\])*\\[^btnfre"\\]`)
)

// advise explains the slips that people make in a value, or returns "". The parser only says what it
// wanted next, which for speed = fast is the rest of "false". It stopped at the given byte of the line.
func advise(line []byte, at int) string {
	const longest = 1000 // A longer line was not typed.
	if len(line) > longest {
		return ""
	}
	text := string(line)
	if noValue.MatchString(text) && at > strings.Index(text, "=") {
		return "the value is missing"
	}
	if number := decimalComma.FindStringSubmatch(text); number != nil {
		return fmt.Sprintf("write %s.%s, with a point, or put a list in brackets", number[1], number[2])
	}
	for _, span := range lexeme.FindAllStringIndex(text, -1) {
		isValue := strings.Contains(text[:span[0]], "=") && !strings.HasPrefix(text[span[1]:], "=")
		if isValue && span[0] <= at && at <= span[1] {
			return adviseOnValue(strings.TrimSpace(text[span[0]:span[1]]))
		}
	}
	return ""
}

func adviseOnValue(value string) string {
	_, notNumber := strconv.ParseFloat(value, 64)
	switch lower, point := strings.ToLower(value), barePoint.FindStringSubmatch(value); {
	case badEscape.MatchString(value):
		return `a backslash between double quotes starts an escape; write / or \\, or use single quotes`
	case value == "" || value == "true" || value == "false" || strings.ContainsAny(value[:1], `"'#`):
		return ""
	case strings.ContainsAny(value, "“”„‘’"):
		return `text needs straight quotes, " or '`
	case lower == "true" || lower == "false":
		return "write " + lower + ", in small letters"
	case point != nil && (point[2] == "") != (point[3] == ""):
		return fmt.Sprintf("write %s%01s.%01s, with a digit on each side of the point", point[1], point[2], point[3])
	case notNumber == nil || strings.Trim(value, "0123456789.- \t") == "":
		return "" // The parser knows better what is wrong with numbers, or that a comma is missing.
	}
	return fmt.Sprintf("%.60s is not a number, true or false; if it is meant as text, write %.60q", value, value)
}
