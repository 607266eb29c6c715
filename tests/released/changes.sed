# What `celfuse styles` prints or saves differently since 0.1.0. The changelog has each under Upgrading.
s|toon/metal$|toon/remainder|
s/^metal\./remainder./
s/^remainder.steps = 0.6$/remainder.steps = 0.85/
s/^tonemap.curve = shoulder$/tonemap.curve = auto/
s/^shine.color = 1.2$/shine.color = 1.3/
s/^outline.threshold = 0.006$/outline.threshold = 0/
s/^crease.angle = 42$/crease.angle = 35/
