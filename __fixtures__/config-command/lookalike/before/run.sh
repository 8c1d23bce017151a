# claude config is gone
echo "claude config written"
claude -p config
