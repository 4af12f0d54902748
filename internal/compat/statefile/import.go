package statefile

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/subject"
)

// writeTime is how long lavish-axi may need to finish writing the file.
const writeTime = 300 * time.Millisecond

// Import takes in a state.json that Lavish did not write, and says what came of it.
func (k *Keeper) Import() (notices []string) {
	k.lock.Lock()
	defer k.lock.Unlock()
	notice, err := k.importIfForeign()
	if err != nil {
		notice = fmt.Sprintf("state.json could not be imported, and is left as it is: %v", err)
		k.Warn(notice)
	}
	return strings.FieldsFunc(notice, func(r rune) bool { return r == '\n' })
}

func (k *Keeper) importIfForeign() (notice string, err error) {
	// A file that is missing or out of reach has nothing to import.
	info, _ := os.Stat(k.dir.StateFile())
	if info == nil {
		k.outdated = true
		return "", nil
	}
	if k.isKnown(info) {
		return "", nil
	}
	file, err := k.readForeign(info)
	if file.content == nil {
		return "", err
	}
	backup, err := compat.BackUp(k.dir, file.content)
	if err != nil {
		return "", err
	}
	for _, session := range file.sessions {
		imported, damage := k.importOf(session)
		if err := k.service.Import(imported); err != nil {
			return "", err
		}
		file.damage = errors.Join(file.damage, damage)
	}
	k.known, k.outdated = info, true
	return k.report(file, backup), nil
}

func (k *Keeper) isKnown(info os.FileInfo) bool {
	if k.known == nil || !os.SameFile(info, k.known) {
		return false
	}
	return info.ModTime().Equal(k.known.ModTime()) && info.Size() == k.known.Size()
}

// foreign is a state.json that another program wrote. Its content is nil if there is none.
type foreign struct {
	content  []byte
	sessions []compat.Session
	damage   error
}

func (k *Keeper) readForeign(info os.FileInfo) (foreign, error) {
	file, err := k.parse()
	// lavish-axi writes in place, so a file that is being written looks damaged.
	wait := writeTime - time.Since(info.ModTime()).Abs()
	if file.damage == nil || wait <= 0 {
		return file, err
	}
	time.Sleep(wait)
	if again, _ := k.parse(); again.content != nil {
		return again, nil
	}
	return file, nil
}

func (k *Keeper) parse() (foreign, error) {
	content, err := compat.ReadForeign(k.dir)
	if content == nil {
		return foreign{}, err
	}
	sessions, damage := compat.Parse(content)
	return foreign{content, sessions, damage}, nil
}

// importOf also returns what had to be left out.
func (k *Keeper) importOf(session compat.Session) (service.Import, error) {
	imported := service.Import{
		File:         session.File,
		EndedBy:      session.Ender(),
		UpdatedAt:    session.UpdatedAt.Time,
		Conversation: session.Conversation(time.Now()),
	}
	drawings, damage := compat.ReadDrawings(k.dir.OldWhiteboards(review.Key(session.File)))
	if len(drawings) > 0 {
		imported.Boards = func(page subject.SourceMap) []review.Board { return compat.Boards(drawings, page) }
	}
	return imported, damage
}

func (k *Keeper) report(file foreign, backup string) string {
	count := len(file.sessions)
	if file.damage == nil {
		notice := fmt.Sprintf("Reviews imported from lavish-axi: %d. Its state.json is kept as %s", count, backup)
		k.log.Info(notice)
		return notice
	}
	warning := fmt.Sprintf("lavish-axi's state is damaged (%s). Reviews imported from it: %d. "+
		"The original is kept as %s; a mended copy, saved as state.json, is imported too",
		strings.ReplaceAll(file.damage.Error(), "\n", "; "), count, backup)
	k.Warn(warning)
	return warning
}
