from unittest.mock import patch

fake = patch("claude_code_sdk.query")
