from wer_core.cli import main

raise SystemExit(main())
