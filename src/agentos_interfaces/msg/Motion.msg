# The geometry of one approved step.
Follow[<=1] follow
Release[<=1] release
