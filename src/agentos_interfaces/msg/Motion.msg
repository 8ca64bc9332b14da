# The geometry of one approved step.
Follow[] walks
Release[<=1] release
