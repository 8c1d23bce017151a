claude --teammate-mode in_process
