void locals(void)
{
  int x, y, z;
  x = 1;
  y = 2;
  z = 3;
  z = 4;
  //@ assert x == 1 && y == 2 && z == 4;
}
