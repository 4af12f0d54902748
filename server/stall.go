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

type timedListener struct {
	net.Listener
	timeout time.Duration
}

func (l timedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, isTCP := conn.(*net.TCPConn); isTCP {
		conn = timedConn{tcp, tcp, l.timeout}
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
	for chunk := range slices.Chunk(data, 256<<10) {
		_ = c.SetWriteDeadline(time.Now().Add(c.timeout)) // on a closed connection, the write fails too
		count, err := c.Conn.Write(chunk)
		if written += count; err != nil {
			return written, err
		}
	}
	return written, nil
}

type timedBody struct {
	io.ReadCloser
	control *http.ResponseController
	timeout time.Duration
}

func (b timedBody) Read(into []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(b.timeout))
	count, err := b.ReadCloser.Read(into)
	if err == io.EOF {
		_ = b.control.SetReadDeadline(time.Time{}) // a poll now waits for as long as it likes
	}
	return count, err
}

func (s *server) dropStalled(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Body != http.NoBody {
			// Set at once, since the body of a refused request is read too.
			control := http.NewResponseController(w)
			_ = control.SetReadDeadline(time.Now().Add(s.StallPatience))
			r = r.WithContext(r.Context())
			r.Body = timedBody{r.Body, control, s.StallPatience}
		}
		next.ServeHTTP(w, r)
	})
}
