claude --teammate-mode in-process
