subdir('dot')
subdir('includes')
