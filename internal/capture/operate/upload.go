package operate

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"path"
)

// Sample is a small, valid file of one kind. A file's name is added to its end,
// which each kind allows, so that no two uploads are duplicates.
type Sample struct {
	Extension, MediaType string
	Start                []byte
}

// SampleFor returns the sample for a file's name. An extension that has none gets plain text.
func SampleFor(name string) Sample {
	var data bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	switch ext := path.Ext(name); ext {
	case ".png":
		_ = png.Encode(&data, picture) // a buffer takes every write
		return Sample{ext, "image/png", data.Bytes()}
	case ".jpg":
		_ = jpeg.Encode(&data, picture, nil)
		return Sample{ext, "image/jpeg", data.Bytes()}
	case ".pdf":
		return Sample{ext, "application/pdf", blankPDF()}
	case ".csv":
		return Sample{ext, "text/csv", []byte("name\n")}
	}
	return Sample{".txt", "text/plain", []byte("A sample file: ")}
}

// blankPDF is a document of one empty page. It ends in an open comment.
func blankPDF() []byte {
	pdf, table := []byte("%PDF-1.4\n"), "xref\n0 4\n0000000000 65535 f \n"
	for i, object := range []string{"/Catalog /Pages 2 0 R", "/Pages /Kids [3 0 R] /Count 1", "/Page /Parent 2 0 R /MediaBox [0 0 72 72]"} {
		table += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf = fmt.Appendf(pdf, "%d 0 obj\n<< /Type %s >>\nendobj\n", i+1, object)
	}
	return fmt.Appendf(pdf, "%strailer\n<< /Size 4 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n%% ", table, len(pdf))
}

// Upload gives a file input a sample file of this name.
func (e *Element) Upload(name string) error {
	sample := SampleFor(name)
	done, err := Eval[bool](e.frame, source("upload"), e, name, sample.MediaType, base64.StdEncoding.EncodeToString(append(sample.Start, name...)))
	if err == nil && !done {
		return ErrGone
	}
	return err
}
