package callfile

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Row is one record of a results file.
type Row interface {
	json.Marshaler
	AddCells(*Cells)
}

// Rows ends with its first error.
type Rows = iter.Seq2[Row, error]

const writeBufferBytes = 64 << 10

// export is what goes into a results file.
type export struct {
	rows Rows
	// These matter only to CSV.
	blank    Row // if not nil, it gives the columns of a file that has no rows
	forSheet bool
}

type resultWriter func(export, *os.File) error

var resultFormats = map[string]resultWriter{".jsonl": export.writeJSONLines, ".csv": export.writeCSV}

func resultFormat(path string) (resultWriter, error) {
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

// WriteResults writes count records for a program to read. It asks for each once, in order.
func WriteResults(path string, count int, record func(i int) (Record, error)) error {
	return export{rows: func(yield func(Row, error) bool) {
		for i := range count {
			if !yield(record(i)) {
				return
			}
		}
	}}.replace(path)
}

// Export writes rows for a spreadsheet to open. Blank gives the columns of a CSV file that has no rows.
func Export(path string, blank Row, rows Rows) error {
	return export{rows: rows, blank: blank, forSheet: true}.replace(path)
}

// replace writes the file at path, in the format that its extension names. It holds one row in memory.
func (e export) replace(path string) error {
	write, err := resultFormat(path)
	if err != nil {
		return err
	}
	return Replace(path, func(file *os.File) error { return write(e, file) })
}

// Replace puts what write writes in the place of the results file at path, in one step. After an error the old
// file is unchanged.
func Replace(path string, write func(*os.File) error) error {
	temp, err := createBeside(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err = errors.Join(write(temp), temp.Sync(), temp.Close()); err == nil {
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
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".lanes-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
}

// cannotWrite leaves out the name of the temporary file.
func cannotWrite(path string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write results file %q: %w; choose a directory that exists and is writable", path, err)
}

func (e export) writeJSONLines(file *os.File) error {
	out := bufio.NewWriterSize(file, writeBufferBytes)
	for row, err := range e.rows {
		if err != nil {
			return err
		}
		line, err := row.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
