package service

import (
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/subject"
)

// This file records what the files hold when a round starts, so that they can be compared with that later. They are
// read before the transaction that starts the round, and so before any agent can have heard of it.

// stock is the files of a review as they are now, ready for a transaction to start a round with.
type stock struct {
	moment  int
	partial bool
	// unstored are the new versions that are left to the transaction.
	unstored []review.StagedFile
}

// takeStock reads what has changed since the last round of anyone's. The caller holds the review's lock.
func (s *Service) takeStock(r *room) (*stock, error) {
	comparer, compares := r.subject.(subject.Comparer)
	if !compares {
		return nil, nil
	}
	inventory, err := s.inventory(r.key, comparer)
	if err != nil {
		return nil, err
	}
	if err := s.linkToRevisions(r, inventory.Files); err != nil {
		return nil, err
	}
	taken := &stock{partial: inventory.Partial}
	var recorded []review.FileVersion
	err = s.options.Store.Read(func(reader review.Reader) error {
		last, err := reader.LastMoment(r.key)
		if err != nil {
			return err
		}
		taken.moment = last + 1
		recorded, err = reader.FilesAt(r.key, taken.moment)
		return err
	})
	if err != nil {
		return nil, err
	}
	return taken, s.stageVersions(r.key, comparer, taken, review.NewVersions(recorded, inventory.Files))
}

func (s *Service) inventory(key string, comparer subject.Comparer) (subject.Inventory, error) {
	shown, err := read(s.options.Store, func(reader review.Reader) ([]string, error) { return reader.Shown(key) })
	if err != nil {
		return subject.Inventory{}, err
	}
	return comparer.Inventory(shown), nil
}

// linkToRevisions points each page that has been shown at the revision that has its content.
func (s *Service) linkToRevisions(r *room, files []review.FileVersion) error {
	latest, err := s.latestRevisions(r.key)
	if err != nil {
		return err
	}
	for _, file := range files {
		revision, wasShown := latest[file.Name]
		if (wasShown || file.Name == r.entry()) && revision.Hash != file.Hash {
			if _, err := s.recordIfReadable(r, file.Name); err != nil {
				return err
			}
		}
	}
	if latest, err = s.latestRevisions(r.key); err != nil {
		return err
	}
	for i, file := range files {
		if revision := latest[file.Name]; revision.Hash == file.Hash {
			files[i].Revision = revision.Number
		}
	}
	return nil
}

// stageVersions stores new versions about a megabyte at a time, so that no other review waits for long. What is left
// over goes with the round's own transaction. If that never comes, the next round takes over this moment.
func (s *Service) stageVersions(key string, from subject.Comparer, into *stock, versions []review.FileVersion) error {
	const batchBytes = 1 << 20
	allowance, unstoredBytes := int64(review.MaxKeptRoundBytes), 0
	for _, version := range versions {
		staged := review.StagedFile{FileVersion: version}
		if version.Hash != "" && version.Revision == 0 && version.Size <= min(review.MaxKeptFileBytes, allowance) {
			allowance -= version.Size
			var err error
			if staged, err = s.stageContent(from, version); err != nil {
				return err
			}
		}
		into.unstored = append(into.unstored, staged)
		unstoredBytes += len(staged.Content)
		if unstoredBytes < batchBytes {
			continue
		}
		err := s.options.Store.Transact(func(tx review.Tx) error {
			return tx.AddFiles(key, into.moment, into.unstored)
		})
		if err != nil {
			return err
		}
		into.unstored, unstoredBytes = nil, 0
	}
	return nil
}

// stageContent keeps only the hash of a file that has been saved again since it was listed.
func (s *Service) stageContent(from subject.Comparer, version review.FileVersion) (review.StagedFile, error) {
	content, isUnchanged := from.Read(version)
	if !isUnchanged {
		return review.StagedFile{FileVersion: version}, nil
	}
	return s.options.Store.StageFile(version, content)
}

// commitWithStock is commit for a change that may start a round.
func (s *Service) commitWithStock(r *room, apply func(*change) error) error {
	taken, err := s.takeStock(r)
	if err != nil {
		return err
	}
	return s.commit(r, func(c *change) error {
		c.stock = taken
		return apply(c)
	})
}

// startNextRound follows a send. A person who sends before their round 0 is on record gets that too.
func (c *change) startNextRound(link review.Link) error {
	rounds, err := c.tx.Rounds(link)
	if err != nil {
		return err
	}
	if len(rounds) > 0 {
		return c.startRound(link, rounds[len(rounds)-1].Number+1)
	}
	if err := c.startRound(link, 0); err != nil {
		return err
	}
	return c.startRound(link, 1)
}

func (c *change) startRound(link review.Link, number int) error {
	if c.stock == nil {
		return nil
	}
	if err := c.tx.AddFiles(c.key, c.stock.moment, c.stock.unstored); err != nil {
		return err
	}
	return c.tx.AddRound(c.key, review.Round{
		LinkID: link.ID, Number: number, Moment: c.stock.moment, At: c.now, Partial: c.stock.partial,
	})
}

// ensureRounds returns a person's rounds, after starting round 0 if they have none. The caller holds the lock.
func (s *Service) ensureRounds(r *room, link review.Link) ([]review.Round, error) {
	rounds, err := s.roundsOf(link)
	if len(rounds) > 0 || err != nil {
		return rounds, err
	}
	if err := s.commitWithStock(r, func(c *change) error { return c.startRound(link, 0) }); err != nil {
		return nil, err
	}
	return s.roundsOf(link)
}

func (s *Service) roundsOf(link review.Link) ([]review.Round, error) {
	return read(s.options.Store, func(reader review.Reader) ([]review.Round, error) { return reader.Rounds(link) })
}
