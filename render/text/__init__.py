"""What is said: sentences and alt text, made from views. No Pillow."""
