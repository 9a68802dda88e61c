import sys
from urllib.request import urlopen

urlopen(sys.argv[1])
