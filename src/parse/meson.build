subdir('dot')
subdir('includes')
subdir('like')
