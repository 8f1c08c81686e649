package screen

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
)

// encode writes an opaque picture as a PNG with unfiltered rows. image/png tries
// five filters on each row, which on a page's flat colours triples the time and saves nothing.
func encode(picture *image.RGBA) []byte {
	size := picture.Bounds().Size()
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed) // the level is valid, and a buffer takes every write
	row := make([]byte, 1+3*size.X)                           // the first byte names the filter: none
	for y := range size.Y {
		from := picture.Pix[y*picture.Stride:]
		for x := range size.X {
			*(*[3]byte)(row[1+3*x:]) = [3]byte(from[4*x:])
		}
		_, _ = packer.Write(row)
	}
	_ = packer.Close()

	order := binary.BigEndian
	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(kind string, data []byte) {
		file = order.AppendUint32(file, uint32(len(data)))
		start := len(file)
		file = append(append(file, kind...), data...)
		file = order.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
	}
	const bitsPerSample, trueColor = 8, 2
	chunk("IHDR", append(order.AppendUint32(order.AppendUint32(nil, uint32(size.X)), uint32(size.Y)), bitsPerSample, trueColor, 0, 0, 0))
	chunk("IDAT", pixels.Bytes())
	chunk("IEND", nil)
	return file
}
