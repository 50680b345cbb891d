struct Shape {
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  int s;
  __device__ Square(int s) : s(s) {}
  __device__ int area() const override;
};
struct Wedge : Shape {
  int s;
  __device__ Wedge(int s) : s(s) {}
  __device__ int area() const override;
};
