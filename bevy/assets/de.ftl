paused = Pause
resume = Weiter
