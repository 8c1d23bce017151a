import subprocess

subprocess.run(["claude", "config", "set", "-g", "verbose", "true"])
