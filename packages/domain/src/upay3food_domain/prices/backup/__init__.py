"""What a backup holds, and how it is restored. The file formats are in `upay3food_files`."""
