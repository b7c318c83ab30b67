version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # These keep their first error until Flush, which is checked.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    misspell:
      ignore-rules: [alse] # of ACSL's \false
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: file-length-limit
          arguments: [{ max: 600 }]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
    # Data flows one way. Tests may cross the levels.
    depguard:
      rules:
        kernel:
          files: ["${base-path}/kernel/**", "!$test"]
          deny:
            - { pkg: vcgen/translate, desc: the kernel knows no source language }
            - { pkg: vcgen/hoare, desc: the kernel knows no later level }
            - { pkg: vcgen/lazy, desc: the kernel knows no later level }
            - { pkg: vcgen/simplify, desc: the kernel knows no later level }
            - { pkg: vcgen/smtlib, desc: the kernel knows no solver }
            - { pkg: vcgen/verify, desc: only verify sees all levels }
        translate:
          files: ["${base-path}/translate/**", "!$test"]
          deny:
            - { pkg: vcgen/hoare, desc: level 1 knows no later level }
            - { pkg: vcgen/lazy, desc: level 1 knows no later level }
            - { pkg: vcgen/simplify, desc: level 1 knows no later level }
            - { pkg: vcgen/smtlib, desc: level 1 knows no solver }
            - { pkg: vcgen/verify, desc: only verify sees all levels }
        levels:
          files:
            - "${base-path}/hoare/**"
            - "${base-path}/lazy/**"
            - "${base-path}/simplify/**"
            - "${base-path}/smtlib/**"
            - "!$test"
          deny:
            - { pkg: vcgen/translate, desc: the later levels know no source language }
            - { pkg: modernc.org/cc, desc: the later levels know no source language }
            - { pkg: vcgen/verify, desc: only verify sees all levels }
        conditions:
          files: ["${base-path}/hoare/**", "${base-path}/lazy/**", "${base-path}/simplify/**", "!$test"]
          deny:
            - { pkg: vcgen/smtlib, desc: a prover is reached through an interface }
        report:
          files: ["${base-path}/report/**", "!$test"]
          deny:
            - { pkg: vcgen/, desc: a report is plain data }
        command:
          files: ["${base-path}/cmd/**", "!$test"]
          deny:
            - { pkg: vcgen/hoare, desc: commands go through verify }
            - { pkg: vcgen/lazy, desc: commands go through verify }
            - { pkg: vcgen/smtlib, desc: commands go through verify }
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

run:
  relative-path-mode: gomod
