/* A program that does nothing. It is linked with each layer, to show that the layer needs no other. */
int
main (void)
{
  return 0;
}
