package callfile

import (
	"bufio"
	"crypto/rand"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// records gives the record of each call by its place in the input.
type records = func(i int) (Record, error)

var resultFormats = map[string]func(out io.Writer, count int, record records) error{
	".jsonl": writeJSONLines,
	".csv":   writeCSV,
}

func resultFormat(path string) (func(io.Writer, int, records) error, error) {
	if write := resultFormats[strings.ToLower(filepath.Ext(path))]; write != nil {
		return write, nil
	}
	return nil, fmt.Errorf("results file %q must end in .jsonl or .csv", path)
}

// CheckResultsPath checks, before anything is sent, that WriteResults can write to path. Input is
// the file being read, which must not be overwritten, or nil.
func CheckResultsPath(path string, input fs.FileInfo) error {
	switch existing, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return cannotWrite(path, err)
	case input != nil && os.SameFile(existing, input):
		return fmt.Errorf("results file %q is the input; choose another name", path)
	case !existing.Mode().IsRegular():
		return fmt.Errorf("results file %q is not a regular file; choose another name", path)
	}
	if _, err := resultFormat(path); err != nil {
		return err
	}
	probe, err := createBeside(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// WriteResults replaces the file at path with count records, in the format that its extension
// names. It asks for each record once, in order. After an error the old file is unchanged.
func WriteResults(path string, count int, record func(i int) (Record, error)) (err error) {
	write, err := resultFormat(path)
	if err != nil {
		return err
	}
	temp, err := createBeside(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	out := bufio.NewWriterSize(temp, 64<<10)
	if err = errors.Join(write(out, count, record), out.Flush(), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing results file %q: %w", path, err), os.Remove(temp.Name()))
	}
	return nil
}

// createBeside opens a new file that can be renamed to path, with the permissions of the file there.
func createBeside(path string) (*os.File, error) {
	mode := fs.FileMode(0o666)
	if existing, err := os.Stat(path); err == nil {
		mode = existing.Mode().Perm()
	}
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".lanes-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// cannotWrite leaves out the name of the temporary file.
func cannotWrite(path string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write results file %q: %w; choose a directory that exists and is writable", path, err)
}

func writeJSONLines(out io.Writer, count int, record records) error {
	for i := range count {
		r, err := record(i)
		if err != nil {
			return err
		}
		line, err := r.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func writeCSV(out io.Writer, count int, record records) error {
	table := csv.NewWriter(out)
	for i := range count {
		r, err := record(i)
		if err != nil {
			return err
		}
		if i == 0 {
			if err := table.Write(r.columns()); err != nil {
				return err
			}
		}
		if err := table.Write(r.cells()); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}
