package markdown

// CutAtMemoryLimit lets a test see what would be formatted, without the seconds that formatting it takes.
var CutAtMemoryLimit = cutAtMemoryLimit
