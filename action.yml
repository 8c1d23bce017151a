name: cc-migrate
description: Check that Claude Code commands, skills, agents, hooks and settings still work, or apply the safe fixes
branding:
  icon: refresh-cw
  color: orange

inputs:
  mode:
    description: '"check" annotates the findings and fails if something is broken. "fix" applies the safe fixes.'
    default: check
  path:
    description: The file or folder to look at.
    default: .
  options:
    description: More options of cc-migrate, separated by spaces, such as "--strict --to 2.1.240".
    default: ""

outputs:
  changed:
    description: How many files "fix" changed.
    value: ${{ steps.run.outputs.changed }}
  report:
    description: The path of the report in Markdown, which serves as the text of a pull request.
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
    - name: Build cc-migrate
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node esbuild.config.js
        fi

    - name: Run cc-migrate
      id: run
      shell: bash
      # Inputs reach the script as variables, so that none of their text runs.
      env:
        MODE: ${{ inputs.mode }}
        TARGET: ${{ inputs.path }}
        OPTIONS: ${{ inputs.options }}
      run: |
        read -ra options <<< "${OPTIONS//$'\n'/ }"
        migrate() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@" "${options[@]}" -- "$TARGET"; }
        report=$(mktemp "$RUNNER_TEMP/cc-migrate-XXXXXX")
        changed=0
        status=0
        case "$MODE" in
          check)
            migrate --check --format github || status=$?
            migrate --check --format markdown > "$report" 2> /dev/null || true
            ;;
          fix)
            changed=$(migrate --dry-run --format json | node -p 'JSON.parse(fs.readFileSync(0)).files.changed' 2> /dev/null) || true
            migrate --write --format markdown > "$report" || status=$?
            ;;
          *)
            echo '::error::The mode of cc-migrate is "check" or "fix".'
            exit 2
            ;;
        esac
        cat "$report" >> "$GITHUB_STEP_SUMMARY"
        printf 'changed=%s\nreport=%s\n' "${changed:-0}" "$report" >> "$GITHUB_OUTPUT"
        exit "$status"
