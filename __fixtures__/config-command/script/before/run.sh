claude config set --global theme dark
claude config add ignorePatterns dist
