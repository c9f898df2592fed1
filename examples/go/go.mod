module play

go 1.24

require example.com/sdk/stammtisch v0.0.0

replace example.com/sdk/stammtisch => ../../build/sdk/go
