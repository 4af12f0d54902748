package server

import (
	"io"
	"net"
	"net/http"
	"slices"
	"time"
)

// This file drops clients that stop in the middle of a request or an answer. A slow one may take as long as it needs.

const defaultStallPatience = time.Minute

type patientListener struct {
	net.Listener
	patience time.Duration
}

func (l patientListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, isTCP := conn.(*net.TCPConn); isTCP {
		conn = patientConn{tcp, tcp, l.patience}
	}
	return conn, err
}

type patientConn struct {
	net.Conn
	// halfCloser lets a refusal reach a client that is still sending.
	halfCloser
	patience time.Duration
}

type halfCloser interface{ CloseWrite() error }

func (c patientConn) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, 256<<10) {
		_ = c.SetWriteDeadline(time.Now().Add(c.patience)) // on a closed connection, the write fails too
		count, err := c.Conn.Write(chunk)
		if written += count; err != nil {
			return written, err
		}
	}
	return written, nil
}

type patientBody struct {
	io.ReadCloser
	control  *http.ResponseController
	patience time.Duration
}

func (b patientBody) Read(into []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(b.patience))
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
			r.Body = patientBody{r.Body, control, s.StallPatience}
		}
		next.ServeHTTP(w, r)
	})
}
