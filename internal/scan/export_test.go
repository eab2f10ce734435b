package scan

var ReleasedDelegates = releasedDelegates
