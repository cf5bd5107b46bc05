# The image, the archive, and the checks of the deploy files.
