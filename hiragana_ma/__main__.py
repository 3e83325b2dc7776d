import sys

from hiragana_ma.cli import main

if __name__ == "__main__":
    sys.exit(main())
