package lazy

// The most iterations, and segments in them, of a trial.
const trialTurns, trialSegments = 40, 4000

// decidedTurns returns how often the body runs until the loop ends, if the simplifier can tell
// in each iteration whether there is another. Otherwise, or past the limits, it returns 0.
// Such a loop needs no invariant, however irregular its counter is.
func (c *cycle) decidedTurns() int {
	defer func(outer mode, frontier int64) { c.mode, c.frontier = outer, frontier }(c.mode, c.frontier)
	c.mode = dry
	at, limit := c.entry, c.segments+trialSegments
	for turn := 1; turn <= trialTurns && turn*(c.inference.copies+1) <= maxCopies && c.segments < limit; turn++ {
		exits := arrivals{}
		c.block(c.act, c.loop.Head, at, exits)
		c.run(c.act, c.loop.Order[1:], exits)
		if len(exits[c.loop.Head]) == 0 {
			return turn
		}
		for to, paths := range exits {
			if to != c.loop.Head && len(paths) > 0 {
				return 0
			}
		}
		at = c.join(c.act, exits[c.loop.Head])
	}
	return 0
}
