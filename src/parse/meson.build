subdir('dot')
