package ident

import (
	"strings"
	"testing"
)

func TestKindOf(t *testing.T) {
	for want, texts := range map[Kind]string{
		Name:        "orders v2 oauth2 ed top-10-boats listOauth2Clients iPhone15ProMax logo@2x.png vue@3.5.0 @scope facade 会社概要",
		Number:      "0 42 20260102",
		UUID:        "7f3c2a10-5b1e-4c9d-9a77-0e6f1d2b3c4d",
		Hash:        "3f78685 507f1f77bcf86cd799439011",
		Random:      "V1StGXR8_Z5jdHi6B-myT 01ARZ3NDEKTSV4RRFFQ69G5FAV cus_NffrFeUfNV2Hib dQw4w9WgXcQ",
		Email:       "ann@example.com a.b+c@example.co.jp",
		Date:        "2026-01 2026-01-02-spring-fair",
		Coordinates: "35.68,139.76",
		Code:        "ORD-17 invoice20260102 Release_2026_01_15",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := KindOf(text); got != want {
				t.Errorf("KindOf(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestPrivate(t *testing.T) {
	for path, want := range map[string]Datum{
		"users/ann@example.com": Address, "customers/Ann Lee": Person, "customers/田中\u3000太郎": Person,
		"reset/k3J9x0Qp2m": Token, "accounts/reset/MQ/c5k2p1-9f8e7d6c5b4a": Token, "invite/blue-fox-42": Token,
		"share/QwErTy12AsDfGh34ZxCvBn56": Token, "api/bot123456:AAH-x9a8b7c6d5e4f": Token,
		"wiki/Main Page": Public, "shared/20260102": Public, "view/4hG7kLm2Pq9RsT5uVw8XyZ": Public, "users/42": Public,
		"reset/confirmation": Public, "confirm/確認画面です": Public, "img/logo@2x.png": Public,
	} {
		segments := strings.Split(path, "/")
		last := len(segments) - 1
		if got := Private(segments[:last], segments[last]); got != want {
			t.Errorf("/%s: got %q, want %q", path, got, want)
		}
	}
}
