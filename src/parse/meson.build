subdir('dot')
subdir('includes')
subdir('like')
subdir('label')
