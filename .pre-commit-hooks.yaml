- id: cc-migrate
  name: cc-migrate
  description: Fail on Claude Code files that no longer work
  entry: cc-migrate --check
  language: node
  # A file named on the command line counts as live, changelogs included, so the whole project is scanned instead.
  pass_filenames: false
  always_run: true
