package server

import (
	"io"
	"net"
	"net/http"
	"slices"
	"time"
)

// This file drops clients that stop in the middle of a request or an answer. A slow one may take as long as it needs.

const defaultStallTimeout = time.Minute

// writeChunk is how much of an answer a client must take within one timeout.
const writeChunk = 256 << 10

// timedListener gives each TCP connection a deadline for writing.
type timedListener struct {
	net.Listener
	timeout time.Duration
}

func (l timedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, isTCP := conn.(*net.TCPConn); isTCP {
		conn = timedConn{Conn: tcp, halfCloser: tcp, timeout: l.timeout}
	}
	return conn, err
}

type timedConn struct {
	net.Conn
	// halfCloser lets a refusal reach a client that is still sending.
	halfCloser
	timeout time.Duration
}

type halfCloser interface{ CloseWrite() error }

func (c timedConn) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, writeChunk) {
		// This fails only on a closed connection, where the write fails too.
		_ = c.SetWriteDeadline(time.Now().Add(c.timeout))
		count, err := c.Conn.Write(chunk)
		written += count
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// timedBody renews the deadline for reading before each read of a request's body.
type timedBody struct {
	io.ReadCloser
	control *http.ResponseController
	timeout time.Duration
}

func (b timedBody) Read(into []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(b.timeout))
	count, err := b.ReadCloser.Read(into)
	if err == io.EOF {
		// The request is whole, so a poll may now wait for as long as it likes.
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return count, err
}

func (s *server) dropStalled(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Body != http.NoBody {
			// The deadline is set at once, since net/http reads the body of a refused request too.
			control := http.NewResponseController(w)
			_ = control.SetReadDeadline(time.Now().Add(s.StallPatience))
			// The body is replaced in a copy, since a handler must not change the request that it is given.
			r = r.WithContext(r.Context())
			r.Body = timedBody{ReadCloser: r.Body, control: control, timeout: s.StallPatience}
		}
		next.ServeHTTP(w, r)
	})
}
