package call

import "testing"

func TestATagIsTheStartOfTheNamesHash(t *testing.T) {
	// The first eight bytes of `printf abc | sha256sum`.
	if got := TagOf("abc"); got != 0xba7816bf8f01cfea {
		t.Errorf("the tag is %x", uint64(got))
	}
}

func TestAPlaceholderStandsForItsNameAlone(t *testing.T) {
	placeholder := TagOf("inv-1").Placeholder()
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"inv-1", placeholder, true},
		{placeholder, placeholder, true},
		{"", TagOf("").Placeholder(), true},
		{"inv-2", placeholder, false},
		{"", placeholder, false},
		{"", "recovered:0000000000000000", false},
		{"recovered:1", "recovered:0000000000000001", false},
	} {
		if SameName(c.a, c.b) != c.same || SameName(c.b, c.a) != c.same {
			t.Errorf("SameName(%q, %q) is not %v", c.a, c.b, c.same)
		}
	}
}
