package parse

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/source"
)

// Commands holds the flags that a compilation database gives each file, by absolute path.
type Commands map[string]Flags

// ReadCommands reads a compile_commands.json, given it or its folder.
func ReadCommands(path string) (Commands, error) {
	if info, err := source.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "compile_commands.json")
	}
	var entries []struct {
		Directory, File, Command string
		Arguments                []string
	}
	text, err := source.Read(path)
	if err == nil {
		err = json.Unmarshal([]byte(text), &entries)
	}
	if err != nil {
		return nil, kernel.Errorf(kernel.Pos{File: path, Line: 1, Col: 1}, "cannot read the compilation database: %v", err)
	}
	commands := Commands{}
	for _, entry := range entries {
		dir := within(filepath.Dir(path), entry.Directory)
		if entry.Arguments == nil {
			entry.Arguments = splitCommand(entry.Command)
		}
		commands[(&File{Path: within(dir, entry.File)}).Identity()] = flagsOf(entry.Arguments, dir)
	}
	return commands, nil
}

func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func flagsOf(arguments []string, dir string) Flags {
	var flags Flags
	for i := 0; i < len(arguments); i++ {
		for _, option := range []string{"-I", "-isystem", "-iquote", "-idirafter", "-D", "-U", "-include"} {
			operand, found := strings.CutPrefix(arguments[i], option)
			if !found {
				continue
			}
			if operand == "" && i+1 < len(arguments) {
				i++
				operand = arguments[i]
			}
			switch option {
			case "-D":
				flags.Directives = append(flags.Directives, Define(operand))
			case "-U":
				flags.Directives = append(flags.Directives, "#undef "+operand)
			case "-include":
				if _, err := source.Stat(within(dir, operand)); err == nil {
					operand = within(dir, operand)
				}
				flags.Directives = append(flags.Directives, `#include "`+operand+`"`)
			default:
				flags.IncludeDirs = append(flags.IncludeDirs, within(dir, operand))
			}
			break
		}
	}
	return flags
}

// splitCommand splits a command line by the shell's rules of quoting, and expands nothing.
func splitCommand(command string) []string {
	var words []string
	var word strings.Builder
	var quote byte
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(command):
			i++
			word.WriteByte(command[i])
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == ' ' || c == '\t'):
			words = append(words, word.String())
			word.Reset()
		default:
			word.WriteByte(c)
		}
	}
	return append(words, word.String())
}
