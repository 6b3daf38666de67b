from django.urls import path

from newsroom.wordpress import views

urlpatterns = [
    path("wordpress/", views.connection, name="wordpress"),
    path("wordpress/poll/", views.poll_now, name="wordpress-poll"),
    path("articles/<int:pk>/wordpress/again/", views.send_again, name="wordpress-again"),
]
